"""Line charts, bar charts and heat maps."""
