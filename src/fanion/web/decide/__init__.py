"""The form through which every decision is previewed and confirmed."""
