"""Many runs, and what can be concluded from them."""
