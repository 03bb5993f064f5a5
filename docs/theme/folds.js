// A link to something inside a closed <details> opens it. Not every browser does that by itself.
"use strict";

/** @returns {void} */
function openLinkedFold() {
  const fold = document.getElementById(location.hash.slice(1))?.closest("details");
  if (!fold) return;
  fold.open = true;
  fold.scrollIntoView();
}

addEventListener("hashchange", openLinkedFold);
addEventListener("load", openLinkedFold);
