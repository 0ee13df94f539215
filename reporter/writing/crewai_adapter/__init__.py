"""All that depends on how CrewAI behaves. No other package imports it."""
