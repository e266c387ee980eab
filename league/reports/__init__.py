"""What users read: view models in `views`, and in `writers` the forms that they take."""
