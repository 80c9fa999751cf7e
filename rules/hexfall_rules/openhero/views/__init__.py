"""What a browser is told: views, buttons, prompts and previews."""
