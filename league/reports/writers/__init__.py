"""Writers: view models as text, files and paper."""
