"""List every report with its name, the filters that it accepts and the formats that it comes in."""
