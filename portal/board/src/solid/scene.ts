// The 3D board in three.js: draws a position, and says what is under a pointer.

import type { Board, Color, Square } from "chessops";
import {
  BoxGeometry,
  CanvasTexture,
  DirectionalLight,
  Group,
  HemisphereLight,
  Mesh,
  MeshLambertMaterial,
  MeshPhongMaterial,
  Plane,
  PlaneGeometry,
  Raycaster,
  Scene,
  SRGBColorSpace,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";

import { cameraFor, centreOf, squareAt } from "./camera";
import { PARTS } from "./pieces";
import { type Marks, paint } from "./surface";

const TEXTURE_PIXELS = 1024;
const TOP = new Plane(new Vector3(0, 1, 0));
const PAINT: Record<Color, MeshPhongMaterial> = {
  white: new MeshPhongMaterial({ color: "#f4ead2", shininess: 40 }),
  black: new MeshPhongMaterial({ color: "#3d3733", specular: "#666666", shininess: 30 }),
};

export interface Pointed {
  /** On the board's plane. */
  point: Vector3;
  square?: Square;
  /** The square of the piece that is in the way. */
  piece?: Square;
}

export class BoardScene {
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly texture = new CanvasTexture(new OffscreenCanvas(TEXTURE_PIXELS, TEXTURE_PIXELS));
  private readonly pieces = new Group();
  private camera = cameraFor("white");
  private frame?: number;

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.renderer.shadowMap.enabled = true;
    Object.assign(this.texture, { colorSpace: SRGBColorSpace, anisotropy: 4 });
    const top = new Mesh(new PlaneGeometry(8, 8).rotateX(-Math.PI / 2), new MeshLambertMaterial({ map: this.texture }));
    top.receiveShadow = true;
    const frame = new Mesh(
      new BoxGeometry(8.3, 0.3, 8.3).translate(0, -0.16, 0),
      new MeshLambertMaterial({ color: "#4a3626" }),
    );
    const lamp = new DirectionalLight("white", 1.9);
    lamp.position.set(-6, 12, 1);
    lamp.castShadow = true;
    lamp.shadow.mapSize.setScalar(TEXTURE_PIXELS);
    this.scene.add(top, frame, this.pieces, lamp, new HemisphereLight("white", "#605040", 1.5));
  }

  show(board: Board, marks: Marks): void {
    this.camera = cameraFor(marks.orientation);
    this.pieces.clear();
    for (const [square, { role, color }] of board) {
      const piece = new Group().add(
        ...PARTS[role].map((part) => Object.assign(new Mesh(part, PAINT[color]), { castShadow: true })),
      );
      piece.name = String(square);
      piece.position.copy(centreOf(square));
      piece.rotation.y = marks.orientation === "white" ? 0 : Math.PI;
      this.pieces.add(piece);
    }
    const context = this.texture.image.getContext("2d");
    if (context) paint(context, marks);
    this.texture.needsUpdate = true;
    this.draw();
  }

  /** Until the next `show`. */
  carry(square: Square, to: Vector3): void {
    this.pieces.getObjectByName(String(square))?.position.copy(to);
    this.draw();
  }

  under({ clientX, clientY }: PointerEvent): Pointed {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const caster = new Raycaster();
    caster.setFromCamera(
      new Vector2(((clientX - left) / width) * 2 - 1, 1 - ((clientY - top) / height) * 2),
      this.camera,
    );
    const point = caster.ray.intersectPlane(TOP, new Vector3()) ?? new Vector3(Infinity);
    this.pieces.updateMatrixWorld();
    const piece = caster.intersectObject(this.pieces)[0]?.object.parent;
    return { point, square: squareAt(point), piece: piece ? Number(piece.name) : undefined };
  }

  /** Only when something has changed, to spare a phone's battery. */
  draw(): void {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = undefined;
      const side = Math.round(this.canvas.clientWidth * Math.min(devicePixelRatio, 2));
      if (side !== this.canvas.height) this.renderer.setSize(side, side, false);
      this.renderer.render(this.scene, this.camera);
    });
  }

  dispose(): void {
    cancelAnimationFrame(this.frame ?? 0);
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }
}
