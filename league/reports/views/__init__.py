"""View models: what a report says, whatever it is written as."""
