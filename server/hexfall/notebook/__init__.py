"""What the page calls the Journal: pages of Markdown, and who may read each. It has no I/O."""
