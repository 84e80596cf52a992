// What Dash and its components put on the page.
interface Window {
  cy: any;
  Plotly: any;
  dash_ag_grid: any;
  dashAgGridFunctions: Record<string, unknown>;
  dash_component_api: any;
  dash_clientside: any;
  _dashPlotlyJSURL: string;
  lexidrift: unknown;
}
