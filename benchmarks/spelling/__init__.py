"""Making, fitting and measuring what Foreword knows of spelling."""
