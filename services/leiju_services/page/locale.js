// The choice of language, the loading of its message catalogues, and date formatting.

import { language, matchLanguage, setLanguage } from "./common/messages.js";

/** Store `selectedLanguage`, if given, then load the catalogues of the stored or the browser's language. */
export async function loadMessages(selectedLanguage) {
  if (selectedLanguage) localStorage.setItem("language", selectedLanguage);
  const languageCode = matchLanguage(localStorage.getItem("language") ?? navigator.language);
  const fetchCatalogue = async (directory) => (await fetch(`${directory}/${languageCode}.json`)).json();
  setLanguage(languageCode, await Promise.all(["page/common", "page"].map(fetchCatalogue)));
}

export function formatTimestamp(timestamp) {
  return new Date(timestamp)
    .toLocaleString(language, { dateStyle: "short", timeStyle: "medium" })
    .replaceAll(" ", "\u00a0");
}
