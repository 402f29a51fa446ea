
// Returns what an element shows, or null if it is not there or does not say the wanted words.
async function shows(element, wanted = "", caption = null) {
  if (!element || (caption && !(await caption.filter({ visible: true }).count().catch(() => 0)))) return null;
  const read = (all) =>
    all.map((e) => {
      if (e.matches("[type=checkbox], [type=radio], [aria-checked]")) return [String(e.checked ?? e.ariaChecked), true];
      if (e.matches("select")) return [e.selectedOptions[0]?.label ?? "", true];
      return e.matches("input, textarea") ? [e.value, true] : [e.innerText, false];
    });
  const fold = (text) => text.replace(/\s+/g, " ").trim();
  const words = fold(wanted).toLowerCase();
  const escaped = words.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  const whole = new RegExp(`(?<![\\p{L}\\d]|\\d[.,])${escaped}(?![\\p{L}\\d]|[.,]\\d)`, "iu");
  const denial = /\b(not|no|never|cannot|failed|unable)\b|n['’]t\b/i;
  for (const [raw, isField] of await element.filter({ visible: true }).evaluateAll(read).catch(() => [])) {
    const text = fold(raw);
    if (!words || [words, { checked: "true", unchecked: "false" }[words]].includes(text.toLowerCase())) return text;
    if (!isField && whole.test(text) && (denial.test(words) || !denial.test(text))) return text;
  }
  return null;
}

// Waits until a check holds and its text has stopped changing, and returns that.
async function holds(check, name) {
  let last = null;
  const steady = async () => {
    const earlier = last;
    last = await check();
    return last !== null && last === earlier;
  };
  await expect.poll(steady, { message: name, intervals: [400] }).toBe(true);
  return last;
}

// Notes the page before the commit. The last check proves nothing if the page stays as it is.
async function beforeCommit(page, check) {
  const [url, before, answers] = [page.url(), await check(), []];
  page.on("request", (r) => {
    const writes = !["GET", "HEAD", "OPTIONS"].includes(r.method()) && ["document", "fetch", "xhr"].includes(r.resourceType());
    if (writes && new URL(r.url()).hostname.endsWith(new URL(url).hostname.replace(/^www\./, ""))) answers.push(r.response().catch(() => null));
  });
  const answered = async () => {
    await page.waitForTimeout(500);
    const statuses = (await Promise.all(answers)).map((answer) => answer?.status() ?? 599);
    expect(statuses.at(-1) ?? 200, "the status of the site's answer").toBeLessThan(400);
  };
  const stands = async () => {
    await page.waitForTimeout(500);
    await answered();
    const now = await check();
    expect(now, "the confirmation stands").not.toBeNull();
    expect(now !== before || page.url() !== url, "the last check shows something new").toBe(true);
  };
  return { answered, stands };
}
