"""What the pages of every app share: the admin, forms, uploads and QR codes."""
