"""What surrounds the book: starting, files in and out, models, looks, help, and keeping work safe."""
