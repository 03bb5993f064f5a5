// What the other scripts share. They are not modules, because a page on file:// cannot load those.
/* exported all, create, button, centre, dataIn, recall, remember, thisPage */
"use strict";

/** This page's file. A server gives the start page for the bare folder. */
const thisPage = location.pathname.split("/").pop() || "index.html";

/**
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
function all(parent, selector) {
  return [...parent.querySelectorAll(selector)].filter((node) => node instanceof HTMLElement);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children A string becomes text, never markup.
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function create(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} className
 * @param {string} label
 * @param {() => void} action
 * @returns {HTMLButtonElement}
 */
function button(className, label, action) {
  const element = create("button", className, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * Centres `child` in its scrolling `pane`. scrollIntoView() would move the page too.
 * @param {HTMLElement} pane
 * @param {HTMLElement} child
 */
function centre(pane, child) {
  const outer = pane.getBoundingClientRect();
  const inner = child.getBoundingClientRect();
  pane.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
}

/**
 * @param {HTMLElement} element
 * @returns {any} The JSON that the generator put into it.
 */
function dataIn(element) {
  return JSON.parse(all(element, ":scope > script")[0].textContent ?? "");
}

/**
 * Keeps `value` with this visit to the page, so that Back and reload find it again.
 * @param {string} key
 * @param {unknown} value
 */
function remember(key, value) {
  history.replaceState({ ...history.state, [key]: value }, "");
}

/**
 * @param {string} key
 * @returns {any}
 */
function recall(key) {
  return history.state?.[key];
}
