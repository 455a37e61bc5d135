"""A lesson's page: its stage, its whole text, its exports, and the way on."""

from collections.abc import Mapping
from html import escape

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from core.language import tr
from playground.lessons import LESSONS
from playground.lessons.listing import listing
from playground.shell.component import stage
from playground.shell.menus import figure
from playground.stage import HOME

ROUTE_MARK = "★"


def title(slug: str) -> str:
    return _numbered(slug) + f" {ROUTE_MARK}" * LESSONS[slug].on_short_route


def _numbered(slug: str) -> str:
    name = tr(LESSONS[slug].title)
    return f"{list(LESSONS).index(slug) + 1}. {name}"


def show(slug: str, pages: Mapping[str, StreamlitPage]) -> None:
    lesson = LESSONS[slug]
    st.html(f'<h1 class="lp-title">{escape(title(slug))}</h1>')
    with st.container(key="menus", horizontal=True, gap="xsmall", width="content"):
        with st.popover(tr("Whole text"), key=f"text {slug}"), st.container(key="prose", gap="xsmall"):
            st.subheader(tr(lesson.question), anchor=False)
            st.markdown(lesson.prose())
            if lesson.code:
                with st.expander(tr("The code that runs here")):
                    st.code("\n\n\n".join(map(listing, lesson.code)))
        with st.container(key="export", width="content"), st.popover(tr("Export"), key=f"export {slug}"):
            figure.buttons()
            figure.gif_button()
    stage(slug, next_page=[*LESSONS, HOME][list(LESSONS).index(slug) + 1])
    with st.container(key="way-on", horizontal=True, horizontal_alignment="distribute", gap=None):
        _links(slug, pages)


def _links(slug: str, pages: Mapping[str, StreamlitPage]) -> None:
    slugs = list(LESSONS)
    index = slugs.index(slug)
    earlier, ahead = slugs[:index], slugs[index + 1 :]
    if earlier:
        st.page_link(pages[earlier[-1]], label=tr("← Lesson {number}", number=index))
    next_stop = next((each for each in ahead if LESSONS[each].on_short_route), None)
    if LESSONS[slug].on_short_route and next_stop and next_stop != ahead[0]:
        label = tr("On the route: lesson {number}", number=slugs.index(next_stop) + 1)
        st.page_link(pages[next_stop], label=f"{ROUTE_MARK} {label}")
    if ahead:
        st.page_link(pages[ahead[0]], label=f"{_numbered(ahead[0])} →")
