"""What every page needs: who is looking, the templates, the wording and the error pages."""
