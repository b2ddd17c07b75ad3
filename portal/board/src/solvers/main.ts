// Starts the solvers' page once its messages have come.

import { importLater, loadMessages } from "../language/load";

void loadMessages().then(() => importLater(() => import("./page")));
