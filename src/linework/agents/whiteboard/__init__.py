"""From a photo of a whiteboard to a drawing, in small steps that are each checked."""
