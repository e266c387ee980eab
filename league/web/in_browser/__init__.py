"""Run the application inside a browser, as the web edition. The page around it is in tools/web_edition."""
