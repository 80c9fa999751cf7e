"""What is sent to a browser: token views, the action menu, prompts and previews."""
