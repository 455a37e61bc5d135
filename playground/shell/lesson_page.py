"""A lesson's page: its prose, its stage, and the way on."""

from collections.abc import Mapping

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from playground.lessons import LESSONS
from playground.lessons.listing import listing
from playground.shell.component import stage

ROUTE_MARK = "★"


def title(slug: str) -> str:
    lesson = LESSONS[slug]
    return f"{list(LESSONS).index(slug) + 1}. {lesson.title}" + f" {ROUTE_MARK}" * lesson.on_short_route


def show(slug: str, pages: Mapping[str, StreamlitPage]) -> None:
    lesson = LESSONS[slug]
    # lesson.css lays these three out, by their order.
    with st.container(key="lesson"):
        with st.container(key=f"prose-{slug}", gap="xsmall"):
            st.caption(_place(slug))
            st.subheader(lesson.question, anchor=False)
            st.markdown(lesson.prose)
            if lesson.code:
                # A popover is wider than the column, where code would have to wrap.
                with st.popover("The code that runs here"), st.container(key="listing"):
                    st.code("\n\n\n".join(map(listing, lesson.code)))
        with st.container():
            stage(slug)
        with st.container(key="way-on", horizontal=True, horizontal_alignment="distribute", gap=None):
            _links(slug, pages)


def _place(slug: str) -> str:
    route = [each for each, lesson in LESSONS.items() if lesson.on_short_route]
    place = f"Lesson {list(LESSONS).index(slug) + 1} of {len(LESSONS)}"
    if slug not in route:
        return place
    return f"{place} · {ROUTE_MARK} Stop {route.index(slug) + 1} of {len(route)} on the 45-minute route"


def _links(slug: str, pages: Mapping[str, StreamlitPage]) -> None:
    slugs = list(LESSONS)
    index = slugs.index(slug)
    earlier, later = slugs[:index], slugs[index + 1 :]
    if earlier:
        st.page_link(pages[earlier[-1]], label="← Previous")
    next_stop = next((each for each in later if LESSONS[each].on_short_route), None)
    if LESSONS[slug].on_short_route and next_stop and next_stop != later[0]:
        st.page_link(pages[next_stop], label=f"{ROUTE_MARK} Skip to {slugs.index(next_stop) + 1}")
    if later:
        st.page_link(pages[later[0]], label=f"{LESSONS[later[0]].title} →")
