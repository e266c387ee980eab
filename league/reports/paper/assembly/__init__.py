"""Make long PDFs quickly and in bounded memory, by stamping forms and binding books from pieces."""
