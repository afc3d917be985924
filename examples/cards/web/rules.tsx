import type { JSX } from "preact";

/** Shown in the waiting room and the menu. */
export function Rules(): JSX.Element {
  return (
    <div class="eights-rules">
      <p>If nothing fits, draw a card. Some cards do more:</p>
      <ul>
        <li>
          <b class="rank">8</b> is wild
        </li>
        <li>
          <b class="rank">2</b> deals two
        </li>
        <li>
          <b class="rank">Q</b> skips
        </li>
        <li>
          <b class="rank">A</b> reverses
        </li>
      </ul>
    </div>
  );
}
