// Entry point: render the report on load and whenever the language changes.

function createNavigation() {
  const createSectionLink = (id, messageKey) =>
    createButton(
      "plain",
      () => {
        document.getElementById(id).scrollIntoView();
        if (id === "search") searchElements.query.focus({ preventScroll: true });
      },
      formatMessage(messageKey),
    );
  const switchLanguage = () => {
    selectLanguage(language === "zh" ? "en" : "zh");
    renderReport();
  };
  return createElement(
    "nav",
    {},
    createElement(
      "div",
      {},
      createElement("b", {}, "类聚 Leiju"),
      hasBatches && filledRoots.length && createSectionLink("changes", "nav.changes"),
      createSectionLink("overview", "overview"),
      DATA.by && filledRoots.length && createSectionLink("by", isTimeBreakdown ? "nav.time" : "nav.groups"),
      filledRoots.length && createSectionLink("clusters", "nav.clusters"),
      DATA.tags.length && createSectionLink("tags", "tags"),
      DATA.quotes && createSectionLink("search", "nav.search"),
      createButton("plain language", switchLanguage, formatMessage("otherLanguage")),
    ),
  );
}

function renderReport() {
  document.title = formatMessage("title");
  replaceChildren(
    document.getElementById("page"),
    createNavigation(),
    createElement(
      "main",
      {},
      createHeader(),
      createSummary(),
      createNoteList(),
      createChangeSection(),
      createOverview(),
      createClassificationSection(),
      createTagSection(),
      createBreakdownSection(),
      createCardSection(),
      DATA.quotes && createSearchSection(),
      createFooter(),
    ),
  );
}

document.getElementById("why").addEventListener("click", (event) => {
  if (event.target === event.currentTarget) event.currentTarget.close();
});
selectLanguage(matchLanguage(/lang=(zh|en)/.exec(location.hash)?.[1] ?? navigator.language));
renderReport();
