"""A static web site that opens from a folder or from any host, and loads nothing from elsewhere."""

from league.reports.site.pages import site_files

__all__ = ["site_files"]
