"""The labelled and unlabelled text that the debate models learn from."""
