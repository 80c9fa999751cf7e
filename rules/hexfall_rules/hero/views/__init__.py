"""What a browser is shown: tokens, prompts, buttons and previews."""
