"""What a way of playing earns and risks, over very many rounds."""
