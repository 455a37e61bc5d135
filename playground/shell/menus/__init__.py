"""The Streamlit menus. Their widgets show the scene and send edits; they own nothing."""
