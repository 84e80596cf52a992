"""One word read closely: its timeline, senses and sentences."""
