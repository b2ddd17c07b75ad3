// Starts the solvers' page once its messages have come.

import { loadMessages } from "../language/load";

void loadMessages().then(() => import("./page"));
