"""Many runs, and what can be concluded from them. It knows no publication."""
