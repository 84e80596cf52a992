"""The sense workbench, in four steps: the senses, correcting them, a blind sample, and the shares."""
