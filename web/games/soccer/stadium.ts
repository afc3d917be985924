import {
  CIRCLE_RADIUS_PX,
  centreOf,
  NET_DEPTH_PX,
  type Pitch,
  TEAMS,
  type Team,
} from "../../../src/games/soccer/pitch.ts";
import { disc, INK, line } from "../../kit/index.ts";
import { STRIPS } from "./figures.ts";

type Ctx = CanvasRenderingContext2D;

const CHALK = "#e9fff0b8";
const MOWN_BANDS = 14;
const APRON_PX = NET_DEPTH_PX + 14;
const MESH_PX = 9;
const SEAT_PX = 24;
const TIERS = 4;

/** `cheering` fans jump by `bounce`, from 0 to 1. */
export function drawStadium(
  ctx: Ctx,
  pitch: Pitch,
  cheering: Team | undefined,
  bounce: number,
): void {
  const { width, height } = pitch;
  const stands = APRON_PX + (TIERS + 0.5) * SEAT_PX;
  ctx.fillStyle = INK.panel;
  ctx.beginPath();
  ctx.roundRect(-stands, -stands, width + 2 * stands, height + 2 * stands, 60);
  ctx.fill();
  ctx.fillStyle = "#14402f";
  ctx.fillRect(-APRON_PX, -APRON_PX, width + 2 * APRON_PX, height + 2 * APRON_PX);
  ctx.fillStyle = "#1f7048";
  ctx.fillRect(0, 0, width, height);
  ctx.fillStyle = "#237a4f";
  for (let band = 0; band < MOWN_BANDS; band += 2) {
    ctx.fillRect((band * width) / MOWN_BANDS, 0, width / MOWN_BANDS, height);
  }

  const centre = centreOf(pitch);
  line(ctx, { x: centre.x, y: 0 }, { x: centre.x, y: height }, 3, CHALK);
  ctx.beginPath();
  ctx.arc(centre.x, centre.y, CIRCLE_RADIUS_PX, 0, 2 * Math.PI);
  ctx.stroke();
  disc(ctx, centre, 4, CHALK);

  // Each half is drawn from the middle of its goal line, looking up the pitch.
  for (const team of TEAMS) {
    ctx.save();
    ctx.translate(team === "red" ? 0 : width, centre.y);
    if (team === "blue") ctx.rotate(Math.PI);
    drawFans(ctx, pitch, team, team === cheering ? bounce : 0);
    drawMarkings(ctx, pitch);
    drawGoal(ctx, pitch, team);
    ctx.restore();
  }
}

function drawFans(ctx: Ctx, { width, height }: Pitch, team: Team, bounce: number): void {
  ctx.fillStyle = `${STRIPS[team].colour}${bounce > 0 ? "dd" : "66"}`;
  const fan = (x: number, y: number, number: number): void => {
    // Any scramble will do, as long as it is the same in every frame.
    const whim = (Math.imul(number * number + 7, 0x9e3779b1) >>> 24) / 256;
    const size = 9 + 3 * whim + 5 * bounce * whim;
    if (whim > 0.2) ctx.fillRect(x - size / 2, y - size / 2, size, size);
  };
  let number = 0;
  for (let tier = 0; tier < TIERS; tier++) {
    const back = APRON_PX + (tier + 0.7) * SEAT_PX;
    for (let y = -height / 2; y <= height / 2; y += SEAT_PX) fan(-back, y, number++);
    for (let x = width / 2 - SEAT_PX / 2; x >= 0; x -= SEAT_PX) {
      for (const side of [-1, 1]) fan(x, side * (height / 2 + back), number++);
    }
  }
}

function drawMarkings(ctx: Ctx, { height, goalWidth }: Pitch): void {
  const box = Math.min(goalWidth / 2 + 110, height / 2 - 20);
  ctx.lineWidth = 3;
  ctx.strokeStyle = CHALK;
  ctx.strokeRect(0, -box, 160, 2 * box);
  ctx.strokeRect(0, -goalWidth / 2 - 25, 55, goalWidth + 50);
  const arcs = [
    [110, 0, 85, -0.94, 0.94],
    [0, -height / 2, 22, 0, Math.PI / 2],
    [0, height / 2, 22, -Math.PI / 2, 0],
  ];
  for (const [x, y, radius, from, to] of arcs) {
    ctx.beginPath();
    ctx.arc(x, y, radius, from, to);
    ctx.stroke();
  }
  disc(ctx, { x: 110, y: 0 }, 3.5, CHALK);
}

function drawGoal(ctx: Ctx, { width, height, goalWidth }: Pitch, team: Team): void {
  const post = goalWidth / 2;
  ctx.fillStyle = `${STRIPS[team].colour}55`;
  ctx.fillRect(-NET_DEPTH_PX, -post, NET_DEPTH_PX, goalWidth);
  ctx.fillStyle = "#ffffff70";
  for (let x = -NET_DEPTH_PX; x < 0; x += MESH_PX) ctx.fillRect(x, -post, 1, goalWidth);
  for (let y = -post; y < post; y += MESH_PX) ctx.fillRect(-NET_DEPTH_PX, y, NET_DEPTH_PX, 1);
  ctx.lineWidth = 3;
  ctx.strokeStyle = INK.text;
  ctx.strokeRect(-NET_DEPTH_PX, -post, NET_DEPTH_PX, goalWidth);

  for (const side of [-1, 1]) {
    const corner = { x: -4, y: side * (height / 2 + 4) };
    ctx.beginPath();
    ctx.moveTo(corner.x, side * post);
    ctx.lineTo(corner.x, corner.y);
    ctx.lineTo(width / 2, corner.y);
    ctx.lineWidth = 8;
    ctx.strokeStyle = STRIPS[team].colour;
    ctx.stroke();
    disc(ctx, { x: -2, y: side * (post + 2) }, 6.5, "#fff");
  }
}
