export { offerOffline } from "../common/offline.js";
