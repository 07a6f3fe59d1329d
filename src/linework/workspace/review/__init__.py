"""Sign-offs and comments, and the agents' requests that wait for a person's approval."""
