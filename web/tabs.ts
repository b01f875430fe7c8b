// Shows one job at a time. The address's fragment names it, so that Back and reloading work.
import { byId } from "./dom.js";

const JOBS = ["check", "batch", "schema"] as const;
export type Job = (typeof JOBS)[number];

function showChosenJob(): void {
  const chosen = JOBS.find((job) => location.hash === `#${job}`) ?? JOBS[0];
  for (const job of JOBS) {
    byId(`${job}-panel`).hidden = job !== chosen;
    byId(`${job}-link`).ariaCurrent = job === chosen ? "page" : null;
  }
}

export function goTo(job: Job): void {
  location.hash = job;
  showChosenJob();
}

export function startTabs(): void {
  addEventListener("hashchange", showChosenJob);
  showChosenJob();
}
