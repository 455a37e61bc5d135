"""Navigation: the playground, then the lessons."""

from functools import partial
from importlib.resources import files

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from playground.lessons import LESSONS
from playground.shell import home_page, lesson_page

# An emoji, because a Material page icon is fetched from an outside host.
st.set_page_config(page_title="Logistic regression playground", page_icon="📈", layout="wide")
st.html(f"<style>{(files('playground.shell') / 'page.css').read_text(encoding='utf-8')}</style>")

playground_page = st.Page(home_page.show, title="Playground", default=True)
# Each lesson links to its neighbours, so it is handed the table that it is about to join.
lesson_pages: dict[str, StreamlitPage] = {}
for slug in LESSONS:
    show = partial(lesson_page.show, slug, lesson_pages)
    lesson_pages[slug] = st.Page(show, title=lesson_page.title(slug), url_path=slug)
page = st.navigation({"": [playground_page], "Lessons": [*lesson_pages.values()]}, position="top")
if st.session_state.pop("leaving_lesson", False):
    st.switch_page(playground_page)
page.run()
