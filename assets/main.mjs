// Starts each part of the page, once Dash has drawn it.
import { offerRankingToGrid, startRanking } from "./changes/ranking.mjs";
import { startAdding } from "./corpora/adding.mjs";
import { startDocuments } from "./corpora/documents.mjs";
import { startLibrary } from "./corpora/library.mjs";
import { offerNeighboursToGrid } from "./network/neighbours.mjs";
import { startScene } from "./network/scene.mjs";
import { startEntries } from "./notebook/entries.mjs";
import { startStars } from "./notebook/stars.mjs";
import { changed, notebook, onChange, startStore, tellOtherTabs } from "./notebook/store.mjs";
import { storeScheme } from "./notebook/visitor.mjs";
import { startReading } from "./reading/reading.mjs";
import { startSenses } from "./reading/senses.mjs";
import { change, startAddress } from "./shared/address.mjs";
import { deferPlotly } from "./shared/charts.mjs";
import { startControls } from "./shared/controls.mjs";
import { startDialogs } from "./shared/dialogs.mjs";
import { startActions } from "./shared/dom.mjs";
import { startExports } from "./shared/exports.mjs";
import { startForms } from "./shared/forms.mjs";
import { about, mounted } from "./shared/page.mjs";
import { startPanels } from "./shared/panel.mjs";
import { startPeriods } from "./shared/periods.mjs";
import { startSearch } from "./shared/search.mjs";
import { startTheme } from "./shared/theme.mjs";
import { startSpellings } from "./vocabulary/spellings.mjs";

startTheme();
deferPlotly();
startControls();
offerNeighboursToGrid();
offerRankingToGrid();
await mounted();

startActions();
startDialogs();
startPanels();
startForms();
startSearch();
startPeriods({ notebook, changed });
startExports();
startScene();
startStore();
startReading();
startSenses({ onChange, tellOtherTabs, storeScheme });
startRanking();
startStars();
startEntries();
if (!about.isVisitor) {
  startLibrary();
  startAdding();
  startDocuments();
  startSpellings();
}
startAddress();
// For the console, the tests and the benchmarks.
window.lexidrift = { change };
