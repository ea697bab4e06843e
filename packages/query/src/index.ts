export type { EngineStats } from './engine/context.js';
export { QueryEngine, type QueryEngineOptions, type QueryOptions } from './engine/query-engine.js';
export type { QueryUpdate } from './engine/subscription.js';
export type {
  Aggregation,
  Conditions,
  CountQuery,
  GroupBy,
  GroupQuery,
  Query,
  QueryResult,
  Row,
  SearchQuery,
  SortCriterion,
} from './language/query.js';
export type { AccessDecision, AccessRequest, QueryServerOptions } from './server/options.js';
export { serveQueries, type QueryServer } from './server/serve-queries.js';
