"""Navigation: the playground, then the lessons."""

from functools import partial

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from core.language import set_language, tr
from playground.lessons import LESSONS
from playground.shell import component, home_page, language, lesson_page

set_language(language.of_session)

# An emoji, because a Material page icon is fetched from an outside host.
st.set_page_config(page_title=tr("Logistic regression playground"), page_icon="📈", layout="wide")
st.html(f"<style>{component.page_css()}</style>")

playground_page = st.Page(home_page.show, title=tr("Playground"), default=True)
# Each lesson links to its neighbours, so it is handed the table that it is about to join.
lesson_pages: dict[str, StreamlitPage] = {}
for slug in LESSONS:
    show = partial(lesson_page.show, slug, lesson_pages)
    lesson_pages[slug] = st.Page(show, title=lesson_page.title(slug), url_path=slug)
# On a phone Streamlit's own navigation hides behind an unlabelled arrow.
page = st.navigation([playground_page, *lesson_pages.values()], position="hidden")
if going_to := st.session_state.pop("going_to", None):
    st.switch_page(lesson_pages.get(going_to, playground_page))
with st.container(key="places", horizontal=True, vertical_alignment="center", gap="xsmall", width="content"):
    # A new key for each page, so that the menu is closed on arrival.
    with st.popover(tr("Lessons"), key=f"lessons {page.url_path}"), st.container(key="lessons", gap=None):
        for each in lesson_pages.values():
            st.page_link(each, width="stretch")
        st.caption(tr("{star} marks the 45-minute route.", star=lesson_page.ROUTE_MARK))
    if page is not playground_page:
        st.page_link(playground_page)
page.run()
