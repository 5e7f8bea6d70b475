// The shell: which page is shown, and in which colours.

import { keepingFocus } from "./dom.js";
import * as crowd from "./pages/crowd.js";
import * as explore from "./pages/explore.js";
import * as play from "./pages/play.js";
import * as review from "./pages/review.js";
import * as solve from "./pages/solve.js";
import { currentRoute } from "./route.js";

const PAGES = { solve, play, review, crowd, explore };
let leaving = new AbortController();

/** A page's `show` gets a signal that ends its requests, streams and listeners when it is left. */
function showPage() {
  leaving.abort();
  leaving = new AbortController();
  const { page, params } = currentRoute();
  const name = Object.hasOwn(PAGES, page) ? page : "solve";
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#/${name}` ? "page" : null;
    if (link.ariaCurrent) document.title = `${link.textContent} · Tilewise`;
  }
  const main = document.getElementById("page");
  main.className = name;
  keepingFocus(main, () => {
    main.replaceChildren();
    main.focus({ preventScroll: true });
    PAGES[name].show(main, params, leaving.signal);
  });
}

/** A browser may forbid storage. The looks then last only as long as the page. */
function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

function lookSwitch(id, look, usual) {
  const button = document.getElementById(id);
  const apply = (on) => {
    document.documentElement.classList.toggle(look, on);
    button.ariaPressed = on;
  };
  apply(JSON.parse(storage()?.getItem(look) ?? null) ?? usual);
  button.addEventListener("click", () => {
    apply(button.ariaPressed !== "true");
    storage()?.setItem(look, button.ariaPressed);
  });
}

lookSwitch("theme", "dark", matchMedia("(prefers-color-scheme: dark)").matches);
lookSwitch("contrast", "contrast", false);
addEventListener("hashchange", showPage);
showPage();
