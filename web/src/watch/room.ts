import type { Method, Rules } from "../library/types";
import { RULE_SETTINGS, type Room, writeAddress } from "../parts/address";
import { choice, heading, rulesPicker } from "../parts/controls";
import { div, html } from "../parts/dom";
import { colourSplit } from "./colours";
import { METHODS, METHOD_NAMES } from "./methods";
import { race } from "./race";
import { stepper } from "./stepper";

/** Going back replays the search, and permutations has 80 million steps at this size. */
const LARGEST = 11;

export function watchRoom(): Room {
  let rules: Rules = { size: 8, superqueens: false, torus: false };
  let method: Method = METHOD_NAMES[0];
  let step = 1;

  const racing = race();
  const stepping = stepper((reached) => {
    step = reached;
    if (element.isConnected) writeAddress("watch", rules, { method, step: String(step) });
  });
  const picker = rulesPicker(LARGEST, (change) => open({ ...rules, ...change }, method, 1));
  const titles = Object.entries(METHODS).map(([name, { title }]): [Method, string] => [
    name as Method,
    title,
  ]);
  const methods = choice("Method", titles, (chosen) => open(rules, chosen, 1));
  methods.element.classList.add("methods");
  racing.open(rules);

  function open(newRules: Rules, newMethod: Method, first: number): void {
    stepping.pause();
    if (JSON.stringify(newRules) !== JSON.stringify(rules)) racing.open(newRules);
    [rules, method, step] = [newRules, newMethod, first];
    picker.show(rules);
    methods.show(method);
    stepping.open(rules, method, step);
  }

  const element = html(
    "div",
    {},
    heading(
      "h1",
      "Watch a method think",
      "Four classic searches, forward and back. Further down they race, and the colour split shows how to beat them all.",
    ),
    div("row toolbar", methods.element, picker.element),
    stepping.element,
    racing.element,
    colourSplit(),
  );
  return {
    title: "Watch",
    element,
    enter(settings) {
      settings.only(...RULE_SETTINGS, "method", "step");
      if (settings.isEmpty) open(rules, method, step);
      else
        open(
          settings.rules(LARGEST, 8),
          settings.word("method", METHOD_NAMES),
          settings.number("step", 1e9, 1),
        );
    },
    leave() {
      stepping.pause();
      racing.pause();
    },
  };
}
