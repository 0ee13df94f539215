"""The subscriber list as a file: what people really have coming in, and CSV going out."""
