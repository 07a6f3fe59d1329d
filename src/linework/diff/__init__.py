"""What differs between two drawings, in words and as a picture."""
