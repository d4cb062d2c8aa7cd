"""What must never be learnt or offered, and how it is found."""
