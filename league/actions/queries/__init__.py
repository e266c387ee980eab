"""Read competitions and make reports about them. These actions change no competition."""
