// Writes copies of this page that carry a game or a course, and reads what this one carries.

/** The page as it came, before the app has changed it. */
const pristine = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));

/** @param {HTMLElement} page */
function cargoIn(page) {
  return /** @type {HTMLElement} */ (page.querySelector("#cargo"));
}

function platlabCargo() {
  return cargoIn(pristine).textContent || undefined;
}

/**
 * @param {string} title
 * @param {string} json
 */
function platlabPageWith(title, json) {
  const page = /** @type {HTMLElement} */ (pristine.cloneNode(true));
  // Only this could end the script. In JSON it is always inside a string.
  cargoIn(page).textContent = json.replaceAll("<", "\\u003c");
  for (const heading of page.querySelectorAll("title, h1")) heading.textContent = title;
  return new TextEncoder().encode(`<!doctype html>\n${page.outerHTML}`);
}

Object.assign(window, { platlabCargo, platlabPageWith });
