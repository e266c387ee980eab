"""Make everything that users read: `views` decides what a report says, and the other packages format it."""
