import { Helper } from "./library/helper";
import type { Counts, Progress, Rules } from "./library/types";
import { RULE_SETTINGS, linkTo, ruleSettings } from "./parts/address";
import {
  button,
  card,
  checkbox,
  enable,
  note,
  rulesPicker,
  scroller,
  tableHead,
} from "./parts/controls";
import { div, html } from "./parts/dom";
import { Job } from "./parts/job";
import type { Room } from "./parts/room";
import { duration, grouped, plural, rulesName } from "./parts/words";

const LARGEST = 24;
const USUAL = 16;

export function countRoom(onChange: () => void): Room {
  const job = new Job("Counting", "Cancel", showEnd);
  let isAnswered = false;
  let rules: Rules = { size: USUAL, superqueens: false, torus: false };

  const picker = rulesPicker(LARGEST, (change) => choose({ ...rules, ...change }));
  const [uniqueLabel, unique] = checkbox("Also count up to rotation and reflection");
  const start = button("Count", count, "primary");
  const command = html("code");
  const subject = html("h2");
  const answer = html("p");
  const remark = note();
  const status = html("p", { class: "spoken", role: "status" });
  const results = html("tbody");
  const head = tableHead("Problem", "Solutions", "Distinct", "Method", "Time");
  const history = card(
    "Counted so far",
    scroller("Results", html("table", { class: "results" }, head, results)),
  );
  history.hidden = true;
  // A browser optimises code only once it has run. This has it done before the first real count,
  // which reports any failure for itself.
  new Helper().ask("count", [rules, false]).catch(() => undefined);
  unique.onchange = () => choose(rules);

  function choose(chosen: Rules): void {
    picker.show((rules = chosen));
    // That the last count failed or was stopped is not about this board.
    if (!job.isBusy && !isAnswered) showBlank();
    const flags = [
      rules.superqueens && "--piece superqueen",
      rules.torus && "--torus",
      unique.checked && "--unique",
    ];
    command.textContent = ["bezzel count", rules.size, ...flags].filter(Boolean).join(" ");
    onChange();
  }

  function showBlank(): void {
    job.cancel();
    [subject.textContent, status.textContent] = ["Solutions", ""];
    [answer.className, answer.textContent] = ["answer waiting", "?"];
    remark.textContent = "Choose a board and press Count.";
  }

  function count(): void {
    const counted = rules;
    const showProgress = (progress: Progress): void => {
      job.show(progress);
      answer.textContent = `${Math.floor(100 * progress.fraction)}%`;
    };
    subject.textContent = `Solutions for ${rulesName(counted)}`;
    [status.textContent, remark.textContent] = ["Counting.", ""];
    [answer.className, answer.textContent] = ["answer waiting", "0%"];
    isAnswered = false;
    enable(start, false);
    result.scrollIntoView({ block: "nearest" });
    job.run(
      (helper) => helper.ask("count", [counted, unique.checked], showProgress),
      (counts) => showCounts(counted, counts),
    );
  }

  function showCounts(counted: Rules, counts: Counts): void {
    const method = counts.simd ? `${counts.method}, SIMD` : counts.method;
    const [time, distinct] = [duration(counts.seconds), counts.unique && grouped(counts.unique)];
    [answer.className, answer.textContent] = ["answer", grouped(counts.total)];
    remark.textContent = `${distinct ? `${distinct} up to rotation and reflection. ` : ""}Counted in ${time} on one core.`;
    status.textContent = `${plural(counts.total, "solution")} for ${rulesName(counted)}. ${remark.textContent}`;
    const cells = [grouped(counts.total), distinct ?? "", method, time].map((it) =>
      html("td", {}, it),
    );
    const name = html("th", { scope: "row" }, rulesName(counted));
    results.prepend(html("tr", { "data-seconds": counts.seconds }, name, ...cells));
    [history.hidden, isAnswered] = [false, true];
  }

  function showEnd(): void {
    enable(start, true);
    if (isAnswered) return;
    answer.textContent = "?";
    status.textContent = remark.textContent = "The count was stopped.";
  }

  const problem = card(
    "Problem",
    picker.element,
    uniqueLabel,
    div("row", start),
    note("On all your cores: ", command),
  );
  const result = html(
    "section",
    { class: "card result" },
    subject,
    answer,
    job.element,
    remark,
    status,
  );
  return {
    title: "Count",
    heading: "Count them all",
    lede: "The split method counts solutions without visiting one. Each row more costs it several times the work.",
    element: html("div", {}, div("columns count", problem, result), history),
    settings: [...RULE_SETTINGS, "unique"],
    address: () => linkTo("count", { ...ruleSettings(rules), unique: unique.checked ? "yes" : "" }),
    enter(settings) {
      const chosen = settings.isEmpty ? rules : settings.rules(LARGEST, USUAL);
      if (!settings.isEmpty) unique.checked = settings.word("unique", ["no", "yes"]) === "yes";
      choose(chosen);
    },
  };
}
