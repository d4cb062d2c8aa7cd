"""What Foreword keeps for one person: settings, state and learnt words."""
