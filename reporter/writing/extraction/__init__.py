"""A page made of the sources' own headlines and sentences, with no model."""
