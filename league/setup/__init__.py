"""New competitions, built and checked from what a user asked for before anything is stored."""
