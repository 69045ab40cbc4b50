import { Cancelled, Helper } from "./library/helper";
import type { Counts, Progress, Rules } from "./library/types";
import { RULE_SETTINGS, type Room, writeAddress } from "./parts/address";
import {
  button,
  card,
  checkbox,
  complainIn,
  heading,
  rulesPicker,
  troubleLine,
} from "./parts/controls";
import { div, html } from "./parts/dom";
import { duration, grouped, plural, rulesName } from "./parts/words";

const LARGEST = 24;
const USUAL = 16;

export function countRoom(): Room {
  const helper = new Helper();
  let rules: Rules = { size: USUAL, superqueens: false, torus: false };
  let isCounting = false;

  const picker = rulesPicker(LARGEST, (change) => choose({ ...rules, ...change }));
  const [uniqueLabel, unique] = checkbox("Also count up to rotation and reflection");
  const start = button("Count", () => (isCounting ? helper.cancel() : void count()), "primary");
  const command = html("code");
  const subject = html("h2", {}, "Solutions");
  const answer = html("p", { class: "answer waiting" }, "?");
  const bar = html("progress", { value: 0, "aria-label": "Progress" });
  const pace = html("p", { class: "note" }, "Choose a board and press Count.");
  const status = html("p", { class: "spoken", role: "status" });
  const trouble = troubleLine();
  const results = html("tbody");
  const titles = ["Problem", "Solutions", "Distinct", "Method", "Time"];
  const head = html(
    "thead",
    {},
    html("tr", {}, ...titles.map((it) => html("th", { scope: "col" }, it))),
  );
  const table = html("table", { class: "results" }, head, results);
  const history = card(
    "Counted so far",
    html("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": "Results" }, table),
  );
  history.hidden = true;
  // A browser optimises code only once it has run. This has it done before the first real count.
  new Helper().ask("count", [rules, false]).catch(complainIn(trouble));
  unique.onchange = () => choose(rules);

  function choose(chosen: Rules): void {
    picker.show((rules = chosen));
    writeAddress("count", rules, { unique: unique.checked ? "yes" : "" });
    const flags = [
      rules.superqueens && "--piece superqueen",
      rules.torus && "--torus",
      unique.checked && "--unique",
    ];
    command.textContent = ["bezzel count", rules.size, ...flags].filter(Boolean).join(" ");
  }

  function showProgress({ fraction, seconds, remaining }: Progress): void {
    bar.value = fraction;
    answer.textContent = `${Math.floor(100 * fraction)}%`;
    const forecast =
      remaining !== undefined && seconds > 0.5 ? `, about ${duration(remaining)} to go` : "";
    pace.textContent = `${duration(seconds)} so far${forecast}`;
  }

  function showCounts(counted: Rules, counts: Counts): void {
    const method = counts.simd ? `${counts.method}, SIMD` : counts.method;
    const [time, distinct] = [duration(counts.seconds), counts.unique && grouped(counts.unique)];
    answer.className = "answer";
    answer.textContent = grouped(counts.total);
    pace.textContent = `${distinct ? `${distinct} up to rotation and reflection. ` : ""}Counted in ${time} on one core.`;
    status.textContent = `${plural(counts.total, "solution")} for ${rulesName(counted)}. ${pace.textContent}`;
    const cells = [grouped(counts.total), distinct ?? "", method, time].map((it) =>
      html("td", {}, it),
    );
    const name = html("th", { scope: "row" }, rulesName(counted));
    results.prepend(html("tr", { "data-seconds": counts.seconds }, name, ...cells));
    history.hidden = false;
  }

  async function count(): Promise<void> {
    const counted = rules;
    [isCounting, start.textContent, trouble.textContent] = [true, "Cancel", ""];
    subject.textContent = `Solutions for ${rulesName(counted)}`;
    status.textContent = "Counting.";
    answer.className = "answer waiting";
    showProgress({ fraction: 0, seconds: 0 });
    try {
      showCounts(counted, await helper.ask("count", [counted, unique.checked], showProgress));
    } catch (error) {
      [answer.textContent, bar.value] = ["?", 0];
      status.textContent = pace.textContent = error instanceof Cancelled ? "Cancelled." : "";
      complainIn(trouble)(error);
    }
    [isCounting, start.textContent] = [false, "Count"];
  }

  const element = html(
    "div",
    {},
    heading(
      "h1",
      "Count them all",
      "The split method counts solutions without visiting one. Each row more costs it several times the work.",
    ),
    div(
      "columns count",
      card(
        "Problem",
        picker.element,
        uniqueLabel,
        div("row", start),
        html("p", { class: "note" }, "On all your cores: ", command),
      ),
      html("section", { class: "card result" }, subject, answer, bar, pace, status, trouble),
    ),
    history,
  );
  return {
    title: "Count",
    element,
    enter(settings) {
      settings.only(...RULE_SETTINGS, "unique");
      const chosen = settings.isEmpty ? rules : settings.rules(LARGEST, USUAL);
      if (!settings.isEmpty) unique.checked = settings.word("unique", ["no", "yes"]) === "yes";
      choose(chosen);
    },
  };
}
