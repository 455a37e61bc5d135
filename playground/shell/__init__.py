"""The Streamlit app around the stage: navigation, pages, menus, the component, and its routes."""
